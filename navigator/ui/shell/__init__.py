"""The main window, its menus and what its commands do."""
