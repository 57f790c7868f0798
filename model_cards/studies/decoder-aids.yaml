# Ways to give TagInsert's decoder errors to learn from, sized for gmb-ccgbank.
settings: {num_train_epochs: 5, bf16: true}
seeds: [42, 43, 44]
models:
  classifier: {}
  taginsert: {}
  word-dropout: {recipe: taginsert, seeds: [42], settings: {word_dropout: 0.3}}
  word-noise: {recipe: taginsert, seeds: [42], settings: {word_noise: 1.5}}
  predicted-tags: {recipe: taginsert, settings: {word_noise: 1.5, predicted_share: 0.5}}
comparisons:
  The aids:
    split: validation
    models: [taginsert, word-dropout, word-noise, predicted-tags]
    variants:
      predicted-tags, reopened: {model: predicted-tags, config: {reopen_below: 0.95}}
      predicted-tags, all at once: {model: predicted-tags, options: {threshold: 0.0}}
  The best aid against the classifier: {models: [classifier, taginsert, predicted-tags]}
