# Bais (2024), experiment 2 and Table 5.2. Give Rebank.
settings: {tagset: supertag}
seeds: [42, 43, 44]
max_words: 50
models:
  classifier: {recipe: classifier-published, settings: {num_train_epochs: 5}}
  vanilla: {recipe: vanilla-published, settings: {num_train_epochs: 3}}
  taginsert-l2r: {recipe: taginsert-l2r-published, settings: {num_train_epochs: 7}}
  taginsert: {recipe: taginsert-published, settings: {num_train_epochs: 7}}
comparisons:
  Against the classifier: {models: [classifier, vanilla, taginsert-l2r, taginsert]}
  Does order help?: {models: [taginsert-l2r, taginsert]}
ordering: [taginsert]
