"""The sysop's desk: editing, importing and exporting questions."""
