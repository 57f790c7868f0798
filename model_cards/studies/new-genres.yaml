# For a corpus whose test genres are not in training, and so have categories of their own.
settings:
  num_train_epochs: 2
  per_device_train_batch_size: 32
  backbone_dropout: 0
  group_by_subwords: true
  eval_sentences: 200
seeds: [42]
models: {addrmlp: {}, constructive-taginsert: {settings: {novelty_bonus: 0}}}
comparisons:
  Against AddrMLP:
    models: [addrmlp, constructive-taginsert]
    variants:
      addrmlp, bonus 3: {model: addrmlp, options: {novelty_bonus: 3.0}}
      constructive-taginsert, bonus 3: {model: constructive-taginsert, options: {novelty_bonus: 3.0}}
