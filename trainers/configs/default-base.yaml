# The first stage of the model that comes with Tirgum; default.yaml is the second.
architecture: aligner
output: runs/default-base
epochs: 2
warmup: 0.03
validations: 2
validation_rows: 3000
save_every: 250
# How many times an epoch sees each set.
mixture:
  mlqe-pe: 1
  indic: 0.8
  mqm: 0.8
  corpus: 1
  contrasts: 2
  paragraphs: 0.8
  gender: 1
  engines: 1
  short: 1
  news: 0.8
  mined: 1
