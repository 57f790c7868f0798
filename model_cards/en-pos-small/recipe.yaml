# Distil from en-pos, with --data ud-ewt.
extends: small-tagger
tagset: xpos
bilstm_width: 160
bilstm_words: 24000
num_train_epochs: 6
per_device_train_batch_size: 128
learning_rate: 6.0e-3
