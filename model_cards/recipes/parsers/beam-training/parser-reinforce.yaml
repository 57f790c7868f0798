# Maximises the expected labelled F1 of its samples. Give parser-disc as --init.
extends: parser-bso-laso-all
objective: reinforce
action_scores: local
head_learning_rate: 1.0e-4
