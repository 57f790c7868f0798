# Our best word-by-word parser. Each new word scores the hypotheses that it meets, and equal ones merge.
extends: parser-disc
normalise_over: all
word_loss_weight: 1.0
word_fit: true
expectation_weight: 0.5
hindsight_weight: 0.7
word_tag_weight: 0.3
search: word
merge: true
beam: 32
prune: 12
fragment_penalty: 5
