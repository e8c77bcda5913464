"""The sysop's tools for editing, importing and exporting questions."""
