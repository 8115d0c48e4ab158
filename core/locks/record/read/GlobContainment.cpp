#include "core/locks/record/read/GlobContainment.h"

#include "core/keys/Glob.h"

#include <QList>

#include <algorithm>
#include <bitset>

namespace lockscope {
namespace {

struct GlobElement {
    bool isStar = false;
    std::bitset<256> bytes; ///< The bytes that the element matches, unless it is a star.
};

/// Returns the length of the first element of `glob`, which must not be empty.
qsizetype getElementLength(QByteArrayView glob)
{
    if (glob.front() != '[')
        return glob.front() == '\\' && glob.size() > 1 ? 2 : 1;
    qsizetype index = glob.startsWith("[^") ? 2 : 1;
    while (index < glob.size() && glob[index] != ']') {
        const qsizetype remainingLength = glob.size() - index;
        index += glob[index] == '\\' && remainingLength >= 2      ? 2
                 : remainingLength >= 3 && glob[index + 1] == '-' ? 3
                                                                  : 1;
    }
    return std::min(index + 1, glob.size());
}

QList<GlobElement> parseGlob(QByteArrayView glob)
{
    QList<GlobElement> elements;
    while (!glob.isEmpty()) {
        const QByteArrayView text = glob.first(getElementLength(glob));
        GlobElement& element = elements.emplaceBack(text.front() == '*');
        for (size_t byte = 0; byte < element.bytes.size(); ++byte) {
            const auto key = char(byte);
            element.bytes[byte] = matchesGlob(text, QByteArrayView(&key, 1));
        }
        glob = glob.sliced(text.size());
    }
    return elements;
}

} // namespace

bool globContains(QByteArrayView outer, QByteArrayView inner)
{
    const QList<GlobElement> innerElements = parseGlob(inner);
    // Entry N is true if the processed elements of `outer` contain the first N elements of `inner`.
    QList<bool> containsPrefix(innerElements.size() + 1, false);
    containsPrefix.first() = true;
    for (const GlobElement& element : parseGlob(outer)) {
        QList<bool> nextRow(containsPrefix.size(), element.isStar && containsPrefix.first());
        for (qsizetype index = 0; const GlobElement& innerElement : innerElements) {
            const bool isSubset = !innerElement.isStar && (innerElement.bytes & ~element.bytes).none();
            nextRow[index + 1] = element.isStar ? nextRow.at(index) || containsPrefix.at(index + 1)
                                                : containsPrefix.at(index) && isSubset;
            ++index;
        }
        containsPrefix = nextRow;
    }
    return containsPrefix.last();
}

} // namespace lockscope
