module {{id}}-bot

go 1.19
