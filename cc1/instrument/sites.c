#include "cc1/instrument/sites.h"

#include "cc1/ir/report.h"
#include "lib/base/buffer.h"
#include "lib/base/map.h"

enum { LONGEST_TEXT = 200 };

typedef struct KnownSite {
    Site site;
    uint32_t offset; // of its record, or 0
} KnownSite;

static struct {
    VECTOR(KnownSite) known;
    IrSymbol *symbol;
    Buffer bytes;
    Map strings; // to their offsets, so that each is written once
    Arena arena;
} sites;

SiteId new_site(Site site) {
    VECTOR_PUSH(sites.known, (KnownSite){site, 0});
    return sites.known.count;
}

const Site *site_at(SiteId site) {
    return &sites.known.items[site - 1].site;
}

Failure failure_of(SiteId site) {
    Check check = site_at(site)->check;
    if (check == CHECK_TRAPV)
        return FAILURE_ABORTS;
    return reporting_checks(&options.checks) >> check & 1 ? FAILURE_REPORTS : FAILURE_TRAPS;
}

IrSymbol *site_block(void) {
    if (!sites.symbol) {
        sites.symbol = ir_new_private_symbol(".Lsites");
        sites.symbol->is_constant = sites.symbol->is_defined = true;
        sites.symbol->alignment = CHECK_SITE_ALIGNMENT;
        put_char(&sites.bytes, '\0'); // the empty string
    }
    return sites.symbol;
}

static uint32_t string_offset(Text text) {
    if (!text.length)
        return 0;
    uint32_t *offset = map_get(&sites.strings, text);
    if (!offset) {
        offset = ARENA_NEW(&sites.arena, uint32_t);
        *offset = sites.bytes.length;
        put_text(&sites.bytes, text);
        put_char(&sites.bytes, '\0');
        text.bytes = arena_copy(&sites.arena, text.bytes, text.length);
        map_put(&sites.strings, text, offset);
    }
    return *offset;
}

static Text underlined_text(const Place *place) {
    if (!place->column || place->column > place->source.length)
        return (Text){0};
    size_t rest = place->source.length - (place->column - 1);
    return (Text){place->source.bytes + place->column - 1,
                  MIN(MIN(place->width, rest), LONGEST_TEXT)};
}

// Field by field, since the host's layout of a CheckSite need not be the target's.
static uint32_t write_record(const Site *site) {
    Buffer *bytes = &sites.bytes;
    uint32_t related = site->related ? site_offset(site->related) : 0;
    Place place = origin_place(ir_origins, site->range.start, site->range.end);
    uint32_t strings[] = {
        string_offset(text_of(mapped_path(&sites.arena, place.file))),
        string_offset(underlined_text(&place)),
        string_offset(text_of(site->name ? site->name : "")),
        string_offset(text_of(site->type ? site->type : "")),
    };
    put_repeated(bytes, '\0', -bytes->length % CHECK_SITE_ALIGNMENT);
    uint32_t start = bytes->length;
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        put_little_endian(bytes, strings[i] - start, sizeof(SiteString));
    put_little_endian(bytes, place.line, sizeof(uint32_t));
    put_little_endian(bytes, related ? related - start : site->detail, sizeof(uint32_t));
    put_little_endian(bytes, place.column > UINT16_MAX ? 0 : place.column, sizeof(uint16_t));
    put_char(bytes, (char)site->check);
    put_char(bytes, (char)(site->kind | checks_recover(&options.checks, site->check) << 7));
    assert(bytes->length - start == CHECK_SITE_SIZE);
    return start;
}

uint32_t site_offset(SiteId site) {
    KnownSite *known = &sites.known.items[site - 1];
    site_block();
    if (!known->offset)
        known->offset = write_record(&known->site);
    return known->offset;
}

void write_sites(const IrSink *sink) {
    if (!sites.symbol)
        return;
    IrPiece piece = {PIECE_BYTES, 0, sites.bytes.length, .bytes = sites.bytes.bytes};
    sites.symbol->size = piece.size;
    sink->data(&(IrData){sites.symbol, &piece, .piece_count = 1});
}
