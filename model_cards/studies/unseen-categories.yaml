# What the grammar and its unseen categories gain on the redistributed split, sized for one CPU core.
settings:
  redistribute: halved
  backbone: FacebookAI/roberta-base
  lora_rank: 8
  backbone_dropout: 0
  group_by_subwords: true
  tree_width: 384
  train_sentences: 9000
  tag_examples: 30
  num_train_epochs: 2
  learning_rate: 7.0e-4
  head_learning_rate: 1.0e-3
  bf16: true
  eval_sentences: 20
  eval_strategy: "no"
  save_strategy: "no"
  load_best_model_at_end: false
seeds: [42, 43, 44]
models: {constructive-grammar: {}}
comparisons:
  Against the same model kept to its inventory:
    variants:
      seen only: {model: constructive-grammar, options: {seen_only: true}}
      no bonus: {model: constructive-grammar, options: {novelty_bonus: 0.0}}
      bonus 2: {model: constructive-grammar, options: {novelty_bonus: 2.0}}
      bonus 4: {model: constructive-grammar, options: {novelty_bonus: 4.0}}
  What does the grammar add?:
    variants:
      without it: {model: constructive-grammar, options: {novelty_bonus: 4.0, grammar_weight: 0.0}}
      with it: {model: constructive-grammar, options: {novelty_bonus: 4.0}}
