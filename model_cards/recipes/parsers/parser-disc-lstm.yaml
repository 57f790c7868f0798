# Incremental, with no pretraining: an LSTM over embeddings learned from the treebank.
extends: parser-disc
backbone: scratch
pooling: mean
lstm_layers: 2
dropout: 0.3
num_train_epochs: 12
learning_rate: 2.0e-3
