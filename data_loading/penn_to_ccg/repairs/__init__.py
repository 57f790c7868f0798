"""The first steps, which put right the tokens, verb forms and traces of a tree."""
