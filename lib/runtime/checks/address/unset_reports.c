// Putting the use of unset memory into words:
//
//     'marks[i]' is used, but element 3 of 'marks' was never set
//     printf is given 'total', but it was never set
#include "lib/runtime/checks/address/unset.h"

#include "lib/runtime/checks/address/mistakes.h"

enum { REMEMBERED = 32 };

// The latest variables that this thread has filled, and the last unset value that it copied.
static THREAD_LOCAL GuardedObject recent[REMEMBERED];
static THREAD_LOCAL unsigned recent_count;
static THREAD_LOCAL GuardedObject last_copy;

// A variable that is made again and again takes only one entry.
void remember_variable(const CheckSite *site, uintptr_t start, size_t size) {
    recent_count += recent[recent_count % REMEMBERED].site != site;
    recent[recent_count % REMEMBERED] = (GuardedObject){start, size, site};
}

void remember_copy(const CheckSite *site, uintptr_t address) {
    last_copy.site = site;
    last_copy.start = address;
}

static const CheckSite *declaration_of(const CheckSite *site) {
    return site->detail ? (const CheckSite *)site_string(site, (SiteString)site->detail) : NULL;
}

// Its `storage` is unknown if no more than its declaration is known.
static Object find_object(const CheckSite *site, uintptr_t address) {
    const CheckSite *declaration = declaration_of(site);
    Object object = address ? object_near(address) : (Object){0};
    if (object.storage && address - object.start < object.size)
        return object;
    for (unsigned age = 0; address && age < REMEMBERED; age++) {
        const GuardedObject *variable = &recent[(recent_count - age) % REMEMBERED];
        if (address - variable->start < variable->size &&
            (!declaration || declaration->line == variable->site->line))
            return (Object){variable->site->check == CHECK_MEMORY ? STORAGE_ALLOCA : STORAGE_FRAME,
                            variable->start, variable->size, .site = variable->site};
    }
    return (Object){.site = declaration};
}

static bool is_copy(const CheckSite *site) {
    return site->kind == UNSET_RECEIVED || site->kind == UNSET_TOLD;
}

static Phrase subject_of(const CheckSite *site) {
    const char *text = site_string(site, site->text);
    return *text ? phrase("'%s'", text) : phrase("a value");
}

static void finish(Report *report, const Object *object, uintptr_t address) {
    report->kind = "use-of-uninitialized-value";
    if (is_copy(report->site) && last_copy.site) {
        Object source = find_object(last_copy.site, last_copy.start);
        add_notes(report, &source);
        report->notes[1] = report->notes[0];
        report->notes[0] = (Note){"it may come from here, where an unset value was last copied",
                                  {.site = last_copy.site}};
        if (report->notes[1].sentence && !source.freed)
            report->notes[1].sentence =
                source.made ? "that was allocated here" : "that is declared here";
    } else {
        add_notes(report, object);
        if (report->notes->sentence && last_copy.site && last_copy.start == address && address &&
            !object->freed)
            report->notes[1] =
                (Note){"it was unset when it was read here too", {.site = last_copy.site}};
    }
    report_mistake(report);
}

static Phrase part_of(const CheckSite *site, const Object *object, uintptr_t address, size_t size) {
    const char *text = site_string(site, site->text);
    size_t offset = address - object->start;
    bool is_indexed = *text && text[strlen(text) - 1] == ']' && !strpbrk(text, ".>");
    size_t step = object->site && object->site->detail ? object->site->detail
                  : is_indexed                         ? size
                                                       : 0;
    if (is_copy(site))
        return phrase("its value");
    if (!object->storage)
        return object->site && strpbrk(text, "[.") ? phrase("that part of %s", name_of(object).text)
                                                   : phrase("it");
    if (step)
        return phrase("%selement %zu of %s", step == size ? "" : "that part of ", offset / step,
                      name_of(object).text);
    if (size == object->size)
        return declaration_of(site) ? phrase("it") : name_of(object);
    return phrase("that part of %s", name_of(object).text);
}

void report_unset_value(const CheckSite *site, uintptr_t address, size_t size) {
    Object object = find_object(site, address);
    const char *receiver = site_string(site, site->type);
    Report report = {CHECK_MEMORY, .site = site};
    Phrase part = part_of(site, &object, address, size);
    if (*receiver == 'v' && strstr(receiver, "printf") && is_copy(site))
        say(&report, "%s is given a value in %s that was never set", receiver,
            subject_of(site).text);
    else if (*receiver)
        say(&report, "%s is given %s, but %s was never set", receiver, subject_of(site).text,
            part.text);
    else
        say(&report, "%s is used, but %s was never set", subject_of(site).text, part.text);
    finish(&report, &object, address);
}

void report_unset_bytes(const CheckSite *site, uintptr_t start, uintptr_t unset, bool is_string) {
    Object object = find_object(site, unset);
    Report report = {CHECK_MEMORY, .site = site};
    say(&report, "%s reads %s%s, but its byte %zu was never set%s", site_string(site, site->type),
        is_string ? "the string " : "", subject_of(site).text, (size_t)(unset - start),
        is_string && unset > start ? "; is the '\\0' missing?" : "");
    finish(&report, &object, unset);
}
