# Bais (2024), sections 4.1 and 5.1.
family: taginsert
architecture: classifier
backbone: distilbert/distilbert-base-cased
num_train_epochs: 3
per_device_train_batch_size: 24
learning_rate: 2.0e-5
weight_decay: 0.01
max_words: 50
eval_max_words: 50
# Differs: The thesis states only the epochs, batch size, rate and weight decay. The linear schedule and the gradient clipping at 1.0 are the defaults of transformers' Trainer.
