#include "core/base/DisplayWidth.h"

#include <QList>

#include <utf8proc.h>

#include <algorithm>

namespace lockscope {

int getDisplayWidth(const QString& text)
{
    if (std::ranges::all_of(text, [](QChar character) { return character >= u' ' && character <= u'~'; }))
        return int(text.size());
    int width = 0;
    // The text is normalized to NFC, because utf8proc gives each jamo of a decomposed Hangul syllable its own width.
    for (const uint codePoint : text.normalized(QString::NormalizationForm_C).toUcs4())
        width += utf8proc_charwidth(utf8proc_int32_t(codePoint));
    return width;
}

} // namespace lockscope
