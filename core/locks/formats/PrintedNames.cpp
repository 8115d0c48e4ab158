#include "core/locks/formats/PrintedNames.h"

#include "core/base/Ascii.h"
#include "core/base/Bytes.h"
#include "core/keys/Glob.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Format.h"
#include "core/locks/formats/FormatRegistry.h"
#include "core/locks/formats/KeyNamingScheme.h"
#include "core/locks/formats/Secrets.h"
#include "core/locks/formats/Tokens.h"

#include <algorithm>

namespace lockscope {
namespace {

void appendUnique(QByteArrayList& list, const QByteArray& item)
{
    if (!list.contains(item))
        list += item;
}

/// Returns `printed` without display escapes and argument quotes.
QByteArray removeEscapes(const QByteArray& printed)
{
    if (!printed.isValidUtf8())
        return printed;
    QString text = QString::fromUtf8(printed);
    if (text.size() >= 2 && text.startsWith(u'"') && text.endsWith(u'"'))
        text = text.sliced(1).chopped(1).replace(R"(\")", R"(\x22)");
    return fromDisplayText(text);
}

/// Whether `printed` is `stored` as a function in Bytes.h prints it, in full or truncated with an ellipsis.
bool isPrintedForm(const QByteArray& printed, const QByteArray& stored)
{
    constexpr QByteArrayView ellipsis = "…";
    constexpr qsizetype minPrefixSize =
        32; // No output truncates below this size, and a shorter prefix may also match the next owner.
    const auto matchesText = [&](const QByteArray& text) {
        return stored == text
               || (text.endsWith(ellipsis) && text.size() >= minPrefixSize + ellipsis.size()
                   && stored.startsWith(text.chopped(ellipsis.size())));
    };
    return matchesText(printed) || matchesText(removeEscapes(printed));
}

bool isPrintedOwner(const QByteArray& printed, const Holder& holder)
{
    const SecretMask mask;
    const bool isMasked = containsMaskedSecret(printed);
    const QByteArray label = formatLabel(holder).toUtf8();
    return (!holder.isAnonymous() && printed == label)
           || std::ranges::any_of(std::array{holder.owner, unwrapValue(holder.owner)}, [&](const QByteArray& owner) {
                  return isPrintedForm(printed, owner) || isPrintedForm(printed, mask(owner))
                         || (isMasked && removeEscapes(printed) == maskSecret(owner));
              });
}

} // namespace

QByteArrayList listStoredKeys(const QByteArray& printed)
{
    QByteArrayList keys{printed};
    for (const QByteArray& name : {printed, removeEscapes(printed)}) {
        appendUnique(keys, name);
        if (unwrapKey(name) == name) {
            appendUnique(keys, wrapJdkString(name));
            appendUnique(keys, '"' + name + '"');
        }
    }
    return keys;
}

bool matchesPrintedKey(const QByteArray& glob, const QByteArray& key)
{
    if (matchesKeyPattern(glob, key))
        return true;
    if (!containsMaskedSecret(glob) || !matchesKeyPattern(replaceMaskedSecrets(glob, "*"), key))
        return false;
    return std::ranges::any_of(getAllFormats(), [&](const auto& format) {
        const SecretMask mask(format->traits().id, key);
        return matchesKeyPattern(glob, mask(key)) || matchesKeyPattern(glob, mask(unwrapKey(key)));
    });
}

bool matchesSearch(const QByteArrayList& globs, const QByteArray& key)
{
    return globs.isEmpty()
           || std::ranges::any_of(globs, [&](const QByteArray& glob) { return matchesPrintedKey(glob, key); });
}

bool matchesLiteralGlob(const QByteArrayList& globs, const QByteArray& key)
{
    return std::ranges::any_of(
        globs, [&](const QByteArray& glob) { return parseLiteralGlob(glob) && matchesPrintedKey(glob, key); });
}

QByteArray widenGlobForScan(const QByteArray& glob)
{
    QByteArray pattern = replaceMaskedSecrets(glob, "*");
    if (!pattern.endsWith('*') || pattern.endsWith("\\*"))
        pattern += '*';
    // A leading `*` makes the server try every offset of every key. A class of the possible first bytes (of the glob, a
    // serialiser's wrapper or a companion's prefix) rejects most keys at their first byte.
    if (ascii::isAlphanumeric(pattern.front())) {
        QByteArray firstBytes = pattern.first(1) + '"' + jdkStringHeader.front();
        for (const KeyNamingScheme* namingScheme : FormatRegistry::getCurrent().namingSchemes())
            firstBytes += namingScheme->getCompanionFirstBytes();
        return '[' + firstBytes + "]*" + pattern.sliced(1);
    }
    return pattern.startsWith('*') ? pattern : '*' + pattern;
}

QByteArrayList findPrintedOwners(const QByteArray& printed, const QList<Holder>& holders)
{
    if (std::ranges::contains(holders, printed, &Holder::owner))
        return {printed};
    QByteArrayList owners;
    for (const Holder& holder : holders) {
        if (isPrintedOwner(printed, holder))
            appendUnique(owners, holder.owner);
    }
    return owners;
}

bool isSharedLabel(const QByteArray& printed, const QByteArray& owner)
{
    const QByteArray text = unwrapValue(owner);
    return (token::isShedLock(text) || token::isMachineAndPid(text) || isPickle(text))
           && printed == token::formatOwnerLabel(owner).toUtf8();
}

QByteArrayList findPrintedProcesses(const QByteArray& printed, const QList<Holder>& holders)
{
    QByteArrayList processes;
    for (const Holder& holder : holders) {
        const QByteArray process = token::parseOrigin(stripOwnerRole(holder.owner)).process;
        if (!process.isEmpty()
            && (isPrintedForm(printed, process) || printed == token::formatProcessLabel(process).toUtf8()))
            appendUnique(processes, process);
    }
    return processes;
}

} // namespace lockscope
