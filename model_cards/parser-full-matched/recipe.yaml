# The upper bound for the incremental models: their backbone and schedule, under a BiLSTM.
extends: parser-incremental
incremental: false
word_fit: false
lstm_layers: 2
beam: 16
