"""The screens before and after play: the title, the menus of fights, the settings and the ending."""
