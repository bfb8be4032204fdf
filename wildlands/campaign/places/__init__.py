"""Towns and sites as worlds: building them, peopling them, and storing them between visits."""
