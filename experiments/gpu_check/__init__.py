"""`ccgformer check-gpu`. It must run on a bare GPU image: with no network, starter, recipe, datasets or evaluate."""
