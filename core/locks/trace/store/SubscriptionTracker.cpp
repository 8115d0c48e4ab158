#include "core/locks/trace/store/SubscriptionTracker.h"

#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/clients/Client.h"

namespace lockscope::trace {
namespace {

constexpr Micros maxSubscribeDelay = 1s;
constexpr qsizetype maxSubscriptions = 1000;

bool matchesSubscriber(const LockRequest& request, const QByteArray& ownerOrProcess)
{
    return request.owner == ownerOrProcess || getOwnerProcess(request.owner) == ownerOrProcess;
}

bool isOnSameHost(const LockRequest& request, const QString& client)
{
    return extractHost(request.attemptClient) == extractHost(client);
}

} // namespace

void SubscriptionTracker::recordSubscribe(const LockOperation& operation, QList<LockRequest>& waits)
{
    Subscription subscription{.client = operation.client(), .subscribedAt = operation.time()};
    const auto getMatchScore = [&](const LockRequest& request) {
        const bool isNamedInChannel = operation.owner.endsWith(':' + request.owner);
        const bool isRecent = request.waitEvidence != LockRequest::WaitEvidence::Subscribed
                              && subscription.subscribedAt - request.lastAttemptAt < 2 * maxSubscribeDelay;
        return std::tuple(isNamedInChannel, isRecent, request.attemptClient == subscription.client,
                          isOnSameHost(request, subscription.client), request.lastAttemptAt);
    };
    if (const auto bestMatch = std::ranges::max_element(waits, {}, getMatchScore); bestMatch != waits.end()) {
        const bool isNamedInChannel = std::get<0>(getMatchScore(*bestMatch));
        if (isNamedInChannel || std::get<1>(getMatchScore(*bestMatch))) {
            subscription.ownerOrProcess = isNamedInChannel ? bestMatch->owner : getOwnerProcess(bestMatch->owner);
            subscription.isConfirmed = isNamedInChannel;
            bestMatch->waitEvidence =
                isNamedInChannel ? LockRequest::WaitEvidence::Queued : LockRequest::WaitEvidence::Subscribed;
            bestMatch->recordCommand(operation.command);
        }
    }
    if (m_subscriptions.size() == maxSubscriptions)
        m_subscriptions.removeFirst();
    m_subscriptions += subscription;
}

void SubscriptionTracker::recordRefusal(LockRequest& request, QList<LockRequest>& waits)
{
    const auto ownSubscription = std::ranges::find_if(m_subscriptions, [&](const Subscription& candidate) {
        return matchesSubscriber(request, candidate.ownerOrProcess);
    });
    if (ownSubscription != m_subscriptions.end()) {
        // A thread that does not wait attempts once. A waiting thread retries as soon as it has subscribed.
        if (request.refusalCount >= 2 && request.waitEvidence != LockRequest::WaitEvidence::Queued) {
            request.waitEvidence = LockRequest::WaitEvidence::Subscribed;
            ownSubscription->isConfirmed = true;
            const auto isCoSubscriber = [&](const LockRequest& otherWait) {
                return otherWait.waitEvidence == LockRequest::WaitEvidence::Subscribed
                       && matchesSubscriber(otherWait, ownSubscription->ownerOrProcess);
            };
            const bool isShared = std::ranges::count_if(waits, isCoSubscriber) > 1;
            for (LockRequest& otherWait : waits)
                otherWait.sharesSubscription |= isShared && isCoSubscriber(otherWait);
        }
        return;
    }

    const auto unconfirmedSubscription = std::ranges::find_if(m_subscriptions, [&](const Subscription& candidate) {
        return !candidate.isConfirmed && request.lastAttemptAt - candidate.subscribedAt < maxSubscribeDelay
               && (request.refusalCount >= 2 || candidate.ownerOrProcess.isEmpty());
    });
    if (unconfirmedSubscription == m_subscriptions.end())
        return;
    for (LockRequest& otherWait : waits) {
        if (otherWait.refusalCount == 1 && matchesSubscriber(otherWait, unconfirmedSubscription->ownerOrProcess))
            otherWait.waitEvidence = LockRequest::WaitEvidence::None;
    }
    *unconfirmedSubscription = {unconfirmedSubscription->client, getOwnerProcess(request.owner),
                                unconfirmedSubscription->subscribedAt, true};
    request.waitEvidence = LockRequest::WaitEvidence::Subscribed;
}

void SubscriptionTracker::recordAcquisition(const LockRequest& request)
{
    if (request.refusalCount > 0 || request.mayPredateTrace) {
        m_lastAcquiredAt = request.lastAttemptAt;
        m_lastAcquirer = request.owner;
    }
}

void SubscriptionTracker::recordUnsubscribe(const LockOperation& operation, QList<LockRequest>& waits)
{
    const auto abandonWaitsIf = [&](const auto& predicate) {
        for (LockRequest& request : waits) {
            if (predicate(request)) {
                request.endReason = LockRequest::EndReason::Abandoned;
                request.recordCommand(operation.command);
            }
        }
    };
    const auto isNamedInChannel = [&](const LockRequest& request) {
        return operation.owner.endsWith(':' + request.owner);
    };
    const auto isFromSameClient = [&](const Subscription& candidate) { return candidate.client == operation.client(); };
    const auto isOwnChannel = [&](const Subscription& candidate) {
        return operation.owner.endsWith(':' + candidate.ownerOrProcess);
    };
    if (m_subscriptions.removeIf(isOwnChannel) > 0 || std::ranges::any_of(waits, isNamedInChannel))
        return abandonWaitsIf(isNamedInChannel);

    const bool followsAcquisition =
        !m_lastAcquirer.isEmpty() && operation.time() - m_lastAcquiredAt < maxSubscribeDelay;
    const auto ownSubscription = std::ranges::find_if(m_subscriptions, isFromSameClient);
    if (ownSubscription == m_subscriptions.end()) {
        if (!followsAcquisition)
            abandonWaitsIf([&](const LockRequest& request) {
                return request.waitEvidence == LockRequest::WaitEvidence::Inferred
                       && isOnSameHost(request, operation.client());
            });
        m_lastAcquirer.clear();
        return;
    }

    // Two simultaneous subscriptions may have been attributed to each other's process.
    const auto acquirerSubscription =
        std::ranges::find(m_subscriptions, getOwnerProcess(m_lastAcquirer), &Subscription::ownerOrProcess);
    const auto isStillWaiting = [&](const LockRequest& request) {
        return matchesSubscriber(request, acquirerSubscription->ownerOrProcess);
    };
    if (followsAcquisition && acquirerSubscription != m_subscriptions.end()
        && abs(acquirerSubscription->subscribedAt - ownSubscription->subscribedAt) < maxSubscribeDelay
        && std::ranges::none_of(waits, isStillWaiting))
        std::swap(ownSubscription->ownerOrProcess, acquirerSubscription->ownerOrProcess);
    abandonWaitsIf([&](const LockRequest& request) {
        return request.waitEvidence != LockRequest::WaitEvidence::None
               && matchesSubscriber(request, ownSubscription->ownerOrProcess);
    });
    m_subscriptions.erase(ownSubscription);
}

} // namespace lockscope::trace
