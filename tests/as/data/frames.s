# Every .cfi directive.
	.cfi_sections .eh_frame, .debug_frame
	.cfi_startproc
	push %rbp
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %rbp, 0
	.skip 70, 0x90
	.cfi_def_cfa_register rbp
	.cfi_remember_state
	.skip 300, 0x90
	.cfi_def_cfa %rsp, 8
	.cfi_restore %rbp, %rbx
	.cfi_restore 70
	jmp 1f
	.cfi_restore_state
	.cfi_adjust_cfa_offset 8
	.skip 70000, 0x90
1:	.cfi_offset %xmm6, 16
	.cfi_offset 70, -32
	.cfi_val_offset %rsp, -8
	.cfi_register %rip, %rcx
	.cfi_undefined %rax
	.cfi_same_value %r12
	.cfi_def_cfa_offset -16
	.cfi_escape 0x2e, 0x10
	.cfi_val_encoded_addr %rip, 0x1b, table
	.cfi_val_encoded_addr %rbx, 0, table
	.cfi_window_save
	ret
	.cfi_endproc

	.cfi_startproc
	.cfi_def_cfa_offset 32
	ret
	.cfi_endproc

	.cfi_startproc
	.cfi_personality 0x9b, personality
	.cfi_lsda 0x1b, table
	ret
	.cfi_endproc

	.section .text.cold, "ax"
	.cfi_startproc simple
	.cfi_signal_frame
	.cfi_return_column %rcx
	.cfi_def_cfa %rsp, 0
	ret
	.cfi_endproc
	.data
table:
