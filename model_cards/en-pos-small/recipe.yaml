# Distil from en-pos, with --data ud-ewt.
extends: small-tagger
tagset: xpos
bilstm_width: 160
bilstm_words: 30000
backbone_dropout: 0.15
dropout: 0.1
num_train_epochs: 3
per_device_train_batch_size: 128
learning_rate: 4.0e-3
