# Bais (2024), experiment 3 on the redistributed split, sized for open-ccgbank.
settings: {redistribute: halved, num_train_epochs: 4, per_device_train_batch_size: 64, bf16: true, eval_sentences: 1000}
seeds: [42, 43, 44]
models: {addrmlp: {}, constructive-taginsert: {}}
comparisons:
  Choosing the novelty bonus:
    models: [constructive-taginsert]
    split: validation
    variants:
      bonus 0: {model: constructive-taginsert, options: {novelty_bonus: 0.0}}
      bonus 2: {model: constructive-taginsert, options: {novelty_bonus: 2.0}}
      bonus 4: {model: constructive-taginsert, options: {novelty_bonus: 4.0}}
      bonus 5: {model: constructive-taginsert, options: {novelty_bonus: 5.0}}
  Against AddrMLP:
    models: [addrmlp, constructive-taginsert]
    variants:
      addrmlp with bonus 3: {model: addrmlp, options: {novelty_bonus: 3.0}}
      bonus 0: {model: constructive-taginsert, options: {novelty_bonus: 0.0}}
      bonus 2: {model: constructive-taginsert, options: {novelty_bonus: 2.0}}
      bonus 4: {model: constructive-taginsert, options: {novelty_bonus: 4.0}}
      bonus 5: {model: constructive-taginsert, options: {novelty_bonus: 5.0}}
ordering: [constructive-taginsert]
