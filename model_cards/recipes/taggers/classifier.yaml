# A fine-tuned backbone under a linear layer. The other default recipes share its backbone and schedule.
family: taginsert
architecture: classifier
backbone: sentence-transformers/all-MiniLM-L6-v2
num_train_epochs: 8
per_device_train_batch_size: 16
learning_rate: 3.0e-4
head_learning_rate: 2.0e-3
warmup_steps: 0.1
weight_decay: 0.01
