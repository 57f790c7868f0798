# TagInsert, after which trees propose unseen categories for doubtful words, and the grammar chooses among both.
extends: taginsert
family: constructive-supertagger
inserted_tags: labels
