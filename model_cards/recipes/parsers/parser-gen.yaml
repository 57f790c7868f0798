# Also generates each word, which punishes an analysis that the next word does not fit.
extends: parser-disc
generative: true
