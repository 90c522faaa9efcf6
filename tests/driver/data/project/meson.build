project('shapes', 'c', default_options: ['c_std=c11', 'warning_level=3'])
cc = meson.get_compiler('c')
assert(cc.has_argument('-fvisibility=hidden') and not cc.has_argument('-fno-such-option'))
assert(cc.has_function('printf') and not cc.has_function('no_such_function'))

area = static_library('area', 'area.c')
greeting = shared_library('greeting', 'greeting.c', version: '1.2.3')
executable('program', 'main.c', link_with: [area, greeting],
           dependencies: [cc.find_library('m'), dependency('threads')])
