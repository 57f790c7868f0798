"""Analyses drawn for people: as terminal text, SVG, LaTeX, and a page that steps through a parse."""
