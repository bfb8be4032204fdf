"""What screens are drawn with: panes, panels, colours, and the markup that says what a frame means.

Start with `pane`. Writing in a `Pane` both paints cells and notes the words in the frame's `Markup`, which is what the
mouse and the text mode read.
"""
