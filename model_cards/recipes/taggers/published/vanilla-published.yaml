# Bais (2024), section 3.1.2.
extends: taginsert-published
architecture: vanilla
num_train_epochs: 3
