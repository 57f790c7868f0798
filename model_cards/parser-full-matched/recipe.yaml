# The paper's upper bound: the incremental models' backbone under a BiLSTM.
extends: parser-disc
incremental: false
lstm_layers: 2
