#include "ui/locks/NodeList.h"

#include "core/base/Tr.h"
#include "core/deployment/Node.h"
#include "core/locks/inspect/LockSource.h"
#include "core/locks/report/CoverageWarnings.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace lockscope {
namespace {

enum NodeRole { NoteRole = Qt::UserRole, HealthRole, ReplicaRole };

class NodeDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const int emSize = option.fontMetrics.height();
        const QRect noteRect(0, 0, getNoteWidth(option, index), 0);
        return {
            0,
            emSize
                + std::max(
                    option.fontMetrics.boundingRect(noteRect, Qt::TextWordWrap, getElidedNote(option, index)).height(),
                    emSize)
                + 10};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto health = NodeStatus::Health(index.data(HealthRole).toInt());
        const bool isOk = health == NodeStatus::Health::Ok;
        const QColor color = isOk ? getTheme().good
                             : health == NodeStatus::Health::Connecting || health == NodeStatus::Health::Unrecorded
                                 ? getTheme().muted
                                 : getTheme().danger;
        const int emSize = option.fontMetrics.height();
        const QRect textRect = option.rect.adjusted(getIndent(option, index), 5, -2, -5);

        painter->save();
        if (option.state & QStyle::State_HasFocus)
            painter->fillRect(option.rect, getTheme().accentBackground);
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(color, 1.6));
        painter->setBrush(isOk ? QBrush(color) : Qt::NoBrush);
        painter->drawEllipse(QPointF(textRect.left() - emSize * 0.8, textRect.top() + emSize / 2.0), emSize * 0.3,
                             emSize * 0.3);

        painter->setFont(option.font);
        painter->setPen(isOk ? getTheme().muted : color);
        painter->drawText(textRect.adjusted(0, emSize, 0, 0), Qt::TextWordWrap, getElidedNote(option, index));
        QFont boldFont = option.font;
        boldFont.setWeight(QFont::DemiBold);
        painter->setFont(boldFont);
        painter->setPen(getTheme().text);
        painter->drawText(
            textRect, Qt::AlignTop,
            painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideMiddle, textRect.width()));
        painter->restore();
    }

private:
    static int getIndent(const QStyleOptionViewItem& option, const QModelIndex& index)
    {
        return option.fontMetrics.height() * (index.data(ReplicaRole).toBool() ? 5 : 3) / 2 + 4;
    }

    static int getNoteWidth(const QStyleOptionViewItem& option, const QModelIndex& index)
    {
        return option.widget->width() - getIndent(option, index) - 12;
    }

    /// Elides the note to about three lines. The tooltip has the full error.
    static QString getElidedNote(const QStyleOptionViewItem& option, const QModelIndex& index)
    {
        return option.fontMetrics.elidedText(index.data(NoteRole).toString(), Qt::ElideRight,
                                             getNoteWidth(option, index) * 5 / 2);
    }
};

QString formatNodeNote(const LockSource& source, const Node* node, const NodeStatus& status)
{
    if (status.health == NodeStatus::Health::Unrecorded)
        return Tr::tr("not recorded");
    if (status.isDown())
        return Tr::tr("for %1: %2")
            .arg(formatDuration(source.getCurrentTime().monotonic - *status.downSince), status.error.section(": ", 1));
    if (status.health == NodeStatus::Health::Connecting)
        return Tr::tr("connecting…");
    const qsizetype lockCount = source.getStore().counts().countsByNode.value(status.address);
    QString summary =
        status.isReplica ? Tr::tr("replica") : formatPlural(lockCount, Tr::tr("%1 lock"), Tr::tr("%1 locks"));
    if (!node || !node->latency())
        return summary;
    return summary + " · " + Tr::tr("%1 ms").arg(double(node->latency()->count()) / 1000, 0, 'f', 1);
}

} // namespace

NodeList::NodeList(QWidget* parent)
    : QListWidget(parent)
{
    setObjectName("nodeList");
    setAccessibleName(Tr::tr("Nodes"));
    setRole(this, "sidebar");
    setFrameShape(NoFrame);
    setItemDelegate(new NodeDelegate(this));
    setResizeMode(Adjust);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
}

void NodeList::refresh(const LockSource* source)
{
    // A server has one status for each database. If any database is down, show that status.
    QList<NodeStatus> servers;
    for (const NodeStatus& status : source ? source->getNodeStatuses() : QList<NodeStatus>()) {
        const auto serverIt = std::ranges::find(servers, status.address, &NodeStatus::address);
        if (serverIt == servers.end())
            servers += status;
        else if (status.isDown())
            *serverIt = status;
    }
    while (count() > servers.size())
        delete takeItem(count() - 1);

    const auto getHost = [](const NodeStatus& server) { return server.address.section(u':', 0, -2); };
    const bool isSingleHost = servers.size() > 1 && servers.first().address.contains(u':')
                              && std::ranges::count(servers, getHost(servers.first()), getHost) == servers.size();
    const DeploymentSummary deploymentSummary = source ? source->getSummary() : DeploymentSummary();
    for (int row = 0; row < servers.size(); ++row) {
        const NodeStatus& status = servers.at(row);
        const Node* node = source->findNode(status.address);
        const QString note = formatNodeNote(*source, node, status);
        QStringList details{status.isDown() ? status.error : status.address};
        if (node) {
            const ServerInfo& info = node->connection().info();
            details +=
                status.isDown() ? node->connection().getFailureAdvice() : info.product + u' ' + info.version.toString();
        }

        QListWidgetItem* listItem = row < count() ? item(row) : new QListWidgetItem(this);
        listItem->setText(deploymentSummary.labels.value(status.address) + "  "
                          + (isSingleHost ? status.address.mid(status.address.lastIndexOf(u':')) : status.address));
        listItem->setData(NoteRole, note);
        listItem->setData(Qt::AccessibleDescriptionRole, note);
        listItem->setData(HealthRole, int(status.health));
        listItem->setData(ReplicaRole, status.isReplica);
        listItem->setToolTip(formatPlainToolTip((details + listNodeLimitations(status)).join(u'\n').trimmed()));
    }
    if (height() != sizeHint().height()) {
        scheduleDelayedItemsLayout();
        updateGeometry();
    }
}

QSize NodeList::sizeHint() const
{
    int height = 2;
    for (int row = 0; row < count(); ++row)
        height += sizeHintForRow(row);
    return {0, height};
}

QSize NodeList::minimumSizeHint() const
{
    return sizeHint().boundedTo({0, 5 * fontMetrics().height()});
}

} // namespace lockscope
