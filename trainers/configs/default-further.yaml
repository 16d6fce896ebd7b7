# The default model, trained further on model-labelled errors into and out of Hebrew.
architecture: aligner
start_from: tirgum
output: runs/default-further
epochs: 1
learning_rate: 1.2e-3
warmup: 0.1
validations: 1
validation_rows: 3000
save_every: 250
# How many times an epoch sees each set.
mixture:
  engine-errors: 2
  from-hebrew: 0.7
# The share of each earlier set that is shown again, so that it is not forgotten.
replay:
  mlqe-pe: 0.2
  indic: 0.2
  mqm: 0.2
  corpus: 0.2
  contrasts: 0.7
  paragraphs: 0.15
  gender: 0.25
  short: 0.25
  news: 0.2
  mined: 0.2
