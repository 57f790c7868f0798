# Train on open-ccgbank, with --init en-supertags. It adds trees to that head, and so needs rare categories most.
extends: constructive-grammar
backbone: FacebookAI/roberta-base
freeze_backbone: true
tree_width: 384
train_sentences: 8000
tag_examples: 20
num_train_epochs: 3
head_learning_rate: 5.0e-5
new_learning_rate: 2.0e-3
novelty_bonus: 0
grammar_weight: 3
