"""Reading studies, whole: tables of stimuli, the measures of each word, regions and effects."""
