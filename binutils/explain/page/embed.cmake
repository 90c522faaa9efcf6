# usage: cmake -DASSETS=FOLDER -DOUTPUT=FILE.c -P embed.cmake
#
# Writes the page's markup, style and scripts as the C strings that assets.h declares.

# embed(NAME FILE...): one string that holds the files end to end.
function(embed name)
  set(digits "")
  foreach(asset IN LISTS ARGN)
    file(READ "${ASSETS}/${asset}" more HEX)
    string(APPEND digits "${more}")
  endforeach()
  string(REGEX REPLACE "(..)" "'\\\\x\\1',\n" elements "${digits}")
  file(APPEND "${OUTPUT}" "const char ${name}[] = {\n${elements}0};\n")
endfunction()

file(WRITE "${OUTPUT}" "#include \"binutils/explain/page/assets.h\"\n")
embed(page_markup page.html)
embed(page_style page.css journey.css views.css pictures.css)
embed(page_script common.js list.js shelf.js flow.js syntax.js messages.js links.js inspector.js panes.js
      journey.js symbols.js layout.js records.js bytes.js space.js commands.js frames.js calls.js
      search.js history.js main.js)
