gloam_program(bench-sound gloam_sound_stage)
