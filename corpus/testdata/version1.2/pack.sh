grep -v blocked | stumper solve --kind box -
