# Ways to give TagInsert's decoder errors to learn from, sized for gmb-ccgbank. One seed chooses, and three test.
settings: {num_train_epochs: 5, bf16: true}
seeds: [42]
models:
  taginsert: {}
  word-dropout: {recipe: taginsert, settings: {word_dropout: 0.3}}
  word-noise: {recipe: taginsert, settings: {word_noise: 1.5}}
  predicted-tags: {recipe: taginsert, settings: {word_noise: 1.5, predicted_share: 0.5}}
comparisons:
  Choosing an aid:
    split: validation
    models: [taginsert, word-dropout, word-noise, predicted-tags]
    variants:
      taginsert, reopened: {model: taginsert, config: {reopen_below: 0.95}}
      word-noise, reopened: {model: word-noise, config: {reopen_below: 0.95}}
      predicted-tags, reopened: {model: predicted-tags, config: {reopen_below: 0.95}}
      predicted-tags, all at once: {model: predicted-tags, options: {threshold: 0.0}}
