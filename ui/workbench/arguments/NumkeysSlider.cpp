#include "ui/workbench/arguments/NumkeysSlider.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/callparser/Numkeys.h"
#include "core/script/model/ScriptDocument.h"
#include "ui/workbench/WorkbenchColors.h"

#include <QMouseEvent>
#include <QPainter>

namespace lockscope {
namespace {

constexpr int chipGap = 14;
constexpr int chipTop = 8;

QString formatCommandPrefix(const ScriptCall& call)
{
    return call.function.isEmpty() ? Tr::tr("EVAL ‹script›") : "FCALL " + toDisplayText(call.function, 16);
}

QFont getCaptionFont(const QFont& font)
{
    return scaleFont(font, 0.85);
}

} // namespace

NumkeysSlider::NumkeysSlider(ScriptDocument& document, QWidget* parent)
    : QAbstractSlider(parent)
    , m_document(document)
{
    setObjectName("divider");
    setAccessibleName(Tr::tr("numkeys"));
    setOrientation(Qt::Horizontal);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::SplitHCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(this, &QAbstractSlider::valueChanged, &document, &ScriptDocument::setNumkeys);
    connect(&document, &ScriptDocument::changed, this, &NumkeysSlider::updateFromDocument);
    updateFromDocument();
}

QSize NumkeysSlider::sizeHint() const
{
    return {300, chipTop + fontMetrics().height() * 9 / 2};
}

NumkeysSlider::Geometry NumkeysSlider::computeGeometry() const
{
    const int lineHeight = fontMetrics().height();
    // With many arguments, show a few at a readable width instead of eliding all of them.
    qsizetype maxValueSize = 0;
    for (const ArgumentTable table : {ArgumentTable::Keys, ArgumentTable::Argv}) {
        for (const QByteArray& value : getTableValues(m_document.call(), table).mid(0, 100))
            maxValueSize = std::max(maxValueSize, value.size());
    }
    const int readableWidth =
        QFontMetrics(getMonospaceFont())
            .horizontalAdvance(QString(std::min<qsizetype>(maxValueSize, maximum() > 4 ? 14 : 6), u'm'))
        + 8;
    const int minPitch =
        std::max(readableWidth, QFontMetrics(getCaptionFont(font())).horizontalAdvance("ARGV[10]")) + chipGap;
    const int numkeysWidth = QFontMetrics(getCaptionFont(font())).horizontalAdvance("numkeys") + 4;
    const int prefixWidth =
        QFontMetrics(getMonospaceFont()).horizontalAdvance(formatCommandPrefix(m_document.call())) + chipGap;

    Geometry geometry;
    if (prefixWidth + numkeysWidth + chipGap + std::max(maximum(), 2) * minPitch <= width())
        geometry.prefixWidth = prefixWidth;
    geometry.numkeysRect = {geometry.prefixWidth, chipTop, numkeysWidth, lineHeight * 7 / 4};
    geometry.left = geometry.numkeysRect.right() + chipGap;
    const int availableWidth = width() - geometry.left;
    geometry.visibleCount = std::min(maximum(), std::max(1, availableWidth / minPitch));
    geometry.pitch = std::clamp(availableWidth / std::max(geometry.visibleCount, 1), minPitch,
                                std::max(minPitch, lineHeight * 7 + chipGap));
    return geometry;
}

QPoint NumkeysSlider::getDividerPosition(int numkeys) const
{
    const Geometry geometry = computeGeometry();
    return {geometry.left + (numkeys - m_firstVisibleIndex) * geometry.pitch - chipGap / 2,
            geometry.numkeysRect.center().y()};
}

void NumkeysSlider::updateFromDocument()
{
    const ScriptCall& call = m_document.call();
    const QSignalBlocker signalBlocker(this);
    setRange(0, int(call.keys.size() + call.argv.size()));
    setValue(int(call.keys.size()));
    setAccessibleDescription(describeSplit(call));

    const int visibleCount = computeGeometry().visibleCount;
    m_firstVisibleIndex =
        std::clamp(std::clamp(m_firstVisibleIndex, value() - visibleCount, value()), 0, maximum() - visibleCount);
    update();
}

void NumkeysSlider::paintEvent(QPaintEvent*)
{
    const Geometry geometry = computeGeometry();
    const ScriptCall& call = m_document.call();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(getMonospaceFont());
    painter.setPen(getTheme().muted);
    if (geometry.prefixWidth > 0)
        painter.drawText(QRect(0, chipTop, geometry.prefixWidth, geometry.numkeysRect.height()), Qt::AlignVCenter,
                         formatCommandPrefix(m_document.call()));

    const bool isNumkeysInvalid = m_document.parsedCommand().error && m_document.parsedCommand().hasUsableCall();
    paintChip(painter, geometry.numkeysRect, QString::number(value()) + (isNumkeysInvalid ? "?" : ""), "numkeys",
              isNumkeysInvalid ? getTheme().danger : getTheme().text,
              isNumkeysInvalid ? getTheme().dangerBackground : getTheme().surface);
    for (int visibleIndex = 0; visibleIndex < geometry.visibleCount; ++visibleIndex) {
        const int position = m_firstVisibleIndex + visibleIndex;
        const ArgumentTable table = position < value() ? ArgumentTable::Keys : ArgumentTable::Argv;
        const int index = table == ArgumentTable::Keys ? position : position - value();
        const QByteArray bytes = getTableValues(call, table).value(index);
        paintChip(painter,
                  {geometry.left + visibleIndex * geometry.pitch, chipTop, geometry.pitch - chipGap,
                   geometry.numkeysRect.height()},
                  bytes.isEmpty() ? "\"\"" : toDisplayText(bytes, 40), formatReference(table, index + 1),
                  getTableColor(table), getTableBackground(table));
    }
    paintDivider(painter, geometry);
}

void NumkeysSlider::paintChip(QPainter& painter, const QRect& box, const QString& text, const QString& caption,
                              const QColor& color, const QColor& background) const
{
    painter.setPen(color);
    painter.setBrush(background);
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    painter.setFont(getMonospaceFont());
    painter.drawText(box, Qt::AlignCenter, painter.fontMetrics().elidedText(text, Qt::ElideMiddle, box.width() - 6));
    painter.setFont(getCaptionFont(font()));
    painter.drawText(box.translated(0, box.height() + 3), Qt::AlignHCenter | Qt::TextDontClip, caption);
}

void NumkeysSlider::paintDivider(QPainter& painter, const Geometry& geometry) const
{
    const int lineHeight = fontMetrics().height();
    const int x = getDividerPosition(value()).x();
    painter.setPen(
        QPen(hasFocus() ? getTheme().accent : getTheme().text, hasFocus() ? 5 : 3, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(x, 3, x, chipTop + lineHeight * 3 - 3);

    painter.setFont(getCaptionFont(font()));
    painter.setPen(getTheme().muted);
    const QString hint = hasFocus() ? Tr::tr("◂ drag, or arrow keys ▸") : Tr::tr("◂ drag ▸");
    const int hintWidth = painter.fontMetrics().horizontalAdvance(hint);
    const QRect hintRect(0, chipTop + lineHeight * 13 / 4, width(), lineHeight * 5 / 4);
    painter.drawText(hintRect.adjusted(std::max(0, std::min(x - hintWidth / 2, width() - hintWidth)), 0, 0, 0),
                     Qt::AlignLeft, hint);
    if (geometry.visibleCount < maximum()) {
        painter.drawText(hintRect, x > width() / 2 ? Qt::AlignLeft : Qt::AlignRight,
                         Tr::tr("%1–%2 of %3")
                             .arg(m_firstVisibleIndex + 1)
                             .arg(m_firstVisibleIndex + geometry.visibleCount)
                             .arg(maximum()));
    }
}

void NumkeysSlider::mousePressEvent(QMouseEvent* event)
{
    // A click on the label only sets the focus.
    if (event->position().x() >= computeGeometry().numkeysRect.right())
        mouseMoveEvent(event);
}

void NumkeysSlider::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons() == Qt::LeftButton)
        setValue(
            m_firstVisibleIndex
            + qRound((event->position().x() - getDividerPosition(m_firstVisibleIndex).x()) / computeGeometry().pitch));
}

void NumkeysSlider::wheelEvent(QWheelEvent* event)
{
    event->ignore(); // Scrolling over the slider must not change numkeys.
}

void NumkeysSlider::resizeEvent(QResizeEvent*)
{
    updateFromDocument();
}

} // namespace lockscope
