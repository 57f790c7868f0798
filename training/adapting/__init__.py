"""Training that starts from a trained model: fine-tuning and distillation."""
