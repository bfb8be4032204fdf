"""What screens are drawn with: panes, panels, colours, and the markup that says what a frame means."""
