"""The first steps, which put right the tokens, tags, traces and brackets of a tree."""
