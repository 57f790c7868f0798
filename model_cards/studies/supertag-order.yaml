# Bais (2024), experiment 2, sized for gmb-ccgbank. Every model fine-tunes the same backbone.
settings: {num_train_epochs: 5, bf16: true}
seeds: [42, 43, 44]
models: {classifier: {}, vanilla: {seeds: [42]}, taginsert-l2r: {}, taginsert: {}}
comparisons:
  Against the classifier: {models: [classifier, vanilla, taginsert-l2r, taginsert]}
  Does order help?: {models: [taginsert-l2r, taginsert]}
  TagInsert's own weights in other orders:
    models: [taginsert]
    variants:
      left to right: {model: taginsert, options: {order: left_to_right}}
      all at once: {model: taginsert, options: {threshold: 0.0}}
ordering: [taginsert]
