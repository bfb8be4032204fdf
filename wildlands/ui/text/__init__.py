"""The game as lines of text in and out. It works the same screens, and reads their markup in place of their cells."""
