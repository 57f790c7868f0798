# The upper bound for the incremental models: their backbone and schedule, under a BiLSTM.
extends: parser-incremental
incremental: false
word_fit: false
word_tag_weight: 0
lstm_layers: 2
