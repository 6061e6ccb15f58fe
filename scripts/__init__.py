"""Tools for maintaining the project. Run them through the Makefile."""
