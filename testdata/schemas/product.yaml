type: object
required: [roman]
