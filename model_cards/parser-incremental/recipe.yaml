# Our best word-by-word parser. Each new word scores the hypotheses that it meets, and equal ones merge.
extends: parser-disc
normalise_over: all
word_loss_weight: 1.0
word_fit: true
search: word
beam: 32
prune: 12
fragment_penalty: 5
