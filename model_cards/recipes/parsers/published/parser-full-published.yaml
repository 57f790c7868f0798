# The non-incremental upper bound of Stanojević and Steedman (2020): the same vectors under a BiLSTM.
extends: parser-disc-published
incremental: false
