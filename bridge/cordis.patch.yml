- insert:
    - id: gatescope
      name: dsh-plugin-gatescope
