# Sees the whole sentence. This is the model for the best parse.
family: incremental-ccg-parser
backbone: sentence-transformers/all-MiniLM-L6-v2
normalise_over: all
word_loss_weight: 1.0
search: word
beam: 16
prune: 12
fragment_penalty: 5
num_train_epochs: 8
per_device_train_batch_size: 16
learning_rate: 3.0e-4
head_learning_rate: 2.0e-3
warmup_steps: 0.1
weight_decay: 0.01
