# Bais (2024), experiment 3 on the redistributed split, sized for open-ccgbank.
settings:
  redistribute: halved
  num_train_epochs: 2
  per_device_train_batch_size: 32
  backbone_dropout: 0
  group_by_subwords: true
  eval_sentences: 200
seeds: [42]
models: {addrmlp: {}, constructive-taginsert: {settings: {novelty_bonus: 3}}}
comparisons:
  Choosing the novelty bonus:
    split: validation
    variants:
      bonus 0: {model: constructive-taginsert, options: {novelty_bonus: 0.0}}
      bonus 1: {model: constructive-taginsert, options: {novelty_bonus: 1.0}}
      bonus 2: {model: constructive-taginsert, options: {novelty_bonus: 2.0}}
      bonus 3: {model: constructive-taginsert}
  Against AddrMLP:
    models: [addrmlp]
    variants:
      addrmlp, bonus 3: {model: addrmlp, options: {novelty_bonus: 3.0}}
      constructive-taginsert, bonus 0: {model: constructive-taginsert, options: {novelty_bonus: 0.0}}
      constructive-taginsert, bonus 1: {model: constructive-taginsert, options: {novelty_bonus: 1.0}}
      constructive-taginsert, bonus 3: {model: constructive-taginsert}
  What the bonus costs:
    variants:
      bonus 0: {model: constructive-taginsert, options: {novelty_bonus: 0.0}}
      bonus 1: {model: constructive-taginsert, options: {novelty_bonus: 1.0}}
      bonus 3: {model: constructive-taginsert}
