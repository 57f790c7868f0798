# Bais (2024), experiment 3 on the redistributed split.
settings: {redistribute: halved, num_train_epochs: 5}
seeds: [42, 43, 44]
models: {addrmlp: {}, constructive-taginsert: {}}
comparisons:
  Against AddrMLP:
    models: [addrmlp, constructive-taginsert]
    variants: &V
      addrmlp with the novelty bonus: {model: addrmlp, options: {novelty_bonus: 3.0}}
      constructive-taginsert without it: {model: constructive-taginsert, options: {novelty_bonus: 0.0}}
      bonus 2: {model: constructive-taginsert, options: {novelty_bonus: 2.0}}
      bonus 4: {model: constructive-taginsert, options: {novelty_bonus: 4.0}}
      bonus 5: {model: constructive-taginsert, options: {novelty_bonus: 5.0}}
      bonus 6: {model: constructive-taginsert, options: {novelty_bonus: 6.0}}
  Choosing the bonus:
    split: validation
    models: [addrmlp, constructive-taginsert]
    variants: *V
