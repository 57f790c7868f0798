r"""Analyses drawn for people: as terminal text, SVG, LaTeX, and a page that steps through a parse.

A caption has the sentence's id and any rank, score and failure, and calls a parse doubtful if its confidence is below
0.5. Fragments stand side by side, except in `text`, which joins them by `glue`. All but `text` also draw tags without a
tree. Words are never taken for markup, and control characters are spelt out, as in `\x07`.

A picture that is too large gets a warning and only its words. For `latex` that is past 150 words or a width of 2,500
characters, which exhaust TeX. For `text` it is past 200,000,000 characters. `svg` and `html` draw any sentence.
"""
