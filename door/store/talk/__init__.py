"""Callers' own lines, and who may say and hear them."""
